package ladderdriver

import "reflect"

// Method reads the arguments of one call. It gives what makes the call, what gives its result, and
// whether a later call may change that result.
type Method[Owner any] func(method int) (run func(*Owner), result func() any, mayChange bool)

// pending is one call whose arguments have been read.
type pending[Owner any] struct {
	method    int
	run       func(*Owner)
	result    func() any
	mayChange bool
}

// Calls reads all the calls of a design problem before the clock starts.
func Calls[Owner any](json *Reader, construct func() *Owner, read Method[Owner]) (func(), func() any) {
	var calls []pending[Owner]
	json.skip(',')
	for json.skip('['); json.skip('['); json.skip(',') {
		var next pending[Owner]
		json.Read(&next.method)
		next.run, next.result, next.mayChange = read(next.method)
		calls = append(calls, next)
		json.skip(']')
	}
	reply := make([]any, 2*len(calls))
	run := func() {
		object := construct()
		for at, call := range calls {
			call.run(object)
			if call.mayChange {
				out := writer{nodes: json.nodes}
				out.write(reflect.ValueOf(call.result()))
				reply[2*at+1] = written(out.bytes)
			}
		}
	}
	return run, func() any {
		for at, call := range calls {
			reply[2*at] = call.method
			if !call.mayChange {
				reply[2*at+1] = call.result()
			}
		}
		return reply
	}
}
