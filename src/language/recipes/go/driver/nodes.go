package ladderdriver

import "reflect"

// nodes builds trees, linked lists and graphs from their rows, and turns them into rows again.
type nodes struct {
	links   map[string][]string
	mostNew int
	// given has the nodes of one call's input, each at its number.
	given []reflect.Value
}

// fields gives the position of a node's value, and then those of its links.
func (nodes *nodes) fields(node reflect.Type) []int {
	var positions []int
	for _, name := range append([]string{"Val"}, nodes.links[node.Name()]...) {
		field, isThere := node.FieldByName(name)
		if !isThere {
			fail("its type " + node.Name() + " has no field " + name)
		}
		positions = append(positions, field.Index[0])
	}
	return positions
}

func (nodes *nodes) build(rows [][]int, pointer reflect.Type) reflect.Value {
	fields := nodes.fields(pointer.Elem())
	numbered := func(number int) reflect.Value {
		if number < 0 {
			return reflect.Zero(pointer)
		}
		return nodes.given[number]
	}
	for range rows[1:] {
		nodes.given = append(nodes.given, reflect.New(pointer.Elem()))
	}
	for _, row := range rows[1:] {
		node := numbered(row[0]).Elem()
		node.Field(fields[0]).SetInt(int64(row[1]))
		for at, number := range row[2:] {
			if list := node.Field(fields[1]); list.Kind() == reflect.Slice {
				list.Set(reflect.Append(list, numbered(number)))
			} else {
				node.Field(fields[at+1]).Set(numbered(number))
			}
		}
	}
	return numbered(rows[0][0])
}

func (nodes *nodes) rows(root reflect.Value) [][]int {
	fields := nodes.fields(root.Type().Elem())
	numbers := map[uintptr]int{}
	for number, node := range nodes.given {
		numbers[node.Pointer()] = number
	}
	var queue []reflect.Value
	queued := map[uintptr]bool{}
	visit := func(node reflect.Value) int {
		if node.IsNil() {
			return -1
		}
		address := node.Pointer()
		if _, isKnown := numbers[address]; !isKnown {
			numbers[address] = len(nodes.given) + len(queue)
		}
		if !queued[address] {
			queued[address] = true
			queue = append(queue, node)
		}
		return numbers[address]
	}
	rows := [][]int{{visit(root), len(nodes.given)}}
	for at := 0; at < len(queue) && at < len(nodes.given)+nodes.mostNew; at++ {
		node := queue[at].Elem()
		row := []int{numbers[queue[at].Pointer()], int(node.Field(fields[0]).Int())}
		for _, field := range fields[1:] {
			link := node.Field(field)
			if link.Kind() != reflect.Slice {
				row = append(row, visit(link))
				continue
			}
			for item := 0; item < link.Len(); item++ {
				row = append(row, visit(link.Index(item)))
			}
		}
		rows = append(rows, row)
	}
	return rows
}
