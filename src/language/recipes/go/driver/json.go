package ladderdriver

import (
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Reader reads the harness's compact JSON into whatever types a function declares.
type Reader struct {
	rest  string
	nodes *nodes
}

// Letters marks a value whose numbers stand for letters.
type Letters struct{ Value any }

// written is JSON that is sent as it is.
type written []byte

func fail(message string) {
	os.Stderr.WriteString(message + "\n")
	os.Exit(1)
}

// Read fills in what the pointer points to.
func (json *Reader) Read(pointer any) {
	json.read(reflect.ValueOf(pointer).Elem())
}

func (json *Reader) skip(mark byte) bool {
	isNext := json.rest[0] == mark
	if isNext {
		json.rest = json.rest[1:]
	}
	return isNext
}

func (json *Reader) read(value reflect.Value) {
	json.skip(',')
	start := json.rest
	var fits bool
	switch {
	case value.Kind() == reflect.Interface:
		own := reflect.New(json.naturalType()).Elem()
		json.read(own)
		value.Set(own)
		return
	case value.Kind() == reflect.Pointer:
		var rows [][]int
		if fits = json.nodes.links[value.Type().Elem().Name()] != nil; fits {
			json.Read(&rows)
			value.Set(json.nodes.build(rows, value.Type()))
		}
	case json.skip('['):
		fits = json.list(value)
	case json.skip('"'):
		fits = json.text(value)
	default:
		fits = json.scalar(value)
	}
	if !fits {
		shown := []rune(start)
		if len(shown) > 30 {
			shown = shown[:30]
		}
		fail("the function takes " + value.Type().String() + ", which cannot hold " + string(shown))
	}
}

func (json *Reader) token() string {
	return json.rest[:strings.IndexAny(json.rest, ",]")]
}

// naturalType is the type for the next value where any will do.
func (json *Reader) naturalType() reflect.Type {
	examples := map[byte]any{'[': []any{}, '"': "", 't': true, 'f': true}
	if example, isKnown := examples[json.rest[0]]; isKnown {
		return reflect.TypeOf(example)
	} else if _, err := strconv.Atoi(json.token()); err == nil {
		return reflect.TypeOf(0)
	}
	return reflect.TypeOf(0.0)
}

func (json *Reader) list(value reflect.Value) bool {
	if value.Kind() != reflect.Slice {
		return false
	}
	value.Set(reflect.MakeSlice(value.Type(), 0, 0))
	for at := 0; !json.skip(']'); at++ {
		if at == value.Cap() {
			larger := reflect.MakeSlice(value.Type(), at, 2*at+2)
			reflect.Copy(larger, value)
			value.Set(larger)
		}
		value.SetLen(at + 1)
		json.read(value.Index(at))
	}
	// Spare room would hide a slice that is taken past the end.
	value.SetCap(value.Len())
	return true
}

func (json *Reader) text(value reflect.Value) bool {
	end := strings.IndexByte(json.rest, '"')
	text := json.rest[:end]
	json.rest = json.rest[end+1:]
	if parts := strings.Split(text, `\u00`); len(parts) > 1 {
		// The harness writes every escape so. The bytes between them need not be UTF-8.
		for at, part := range parts[1:] {
			code, _ := strconv.ParseUint(part[:2], 16, 8)
			parts[at+1] = string(rune(code)) + part[2:]
		}
		text = strings.Join(parts, "")
	}
	letter, size := utf8.DecodeRuneInString(text)
	switch {
	case value.Kind() == reflect.String || value.Type() == reflect.TypeOf([]byte{}):
		value.Set(reflect.ValueOf(text).Convert(value.Type()))
	case value.Kind() == reflect.Uint8 && len(text) == 1, value.Kind() == reflect.Int32 && len(text) == size:
		value.Set(reflect.ValueOf(letter).Convert(value.Type()))
	default:
		return false
	}
	return true
}

func (json *Reader) scalar(value reflect.Value) bool {
	token := json.token()
	json.rest = json.rest[len(token):]
	switch {
	case value.CanInt():
		number, err := strconv.ParseInt(token, 10, value.Type().Bits())
		value.SetInt(number)
		return err == nil
	case value.CanUint():
		number, err := strconv.ParseUint(token, 10, value.Type().Bits())
		value.SetUint(number)
		return err == nil
	case value.CanFloat():
		number, err := strconv.ParseFloat(token, 64)
		value.SetFloat(number)
		return err == nil
	case value.Kind() == reflect.Bool:
		value.SetBool(token == "true")
		return token == "true" || token == "false"
	}
	return false
}

type writer struct {
	bytes      []byte
	nodes      *nodes
	hasLetters bool
}

func (out *writer) write(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Invalid, kind == reflect.Pointer && value.IsNil():
		out.bytes = append(out.bytes, "null"...)
	case kind == reflect.Interface:
		out.write(value.Elem())
	case kind == reflect.Pointer:
		out.write(reflect.ValueOf(out.nodes.rows(value)))
	case value.Type() == reflect.TypeOf(Letters{}):
		out.hasLetters = true
		out.write(value.Field(0))
		out.hasLetters = false
	case value.Type() == reflect.TypeOf(written{}):
		out.bytes = append(out.bytes, value.Bytes()...)
	case kind == reflect.Slice || kind == reflect.Array:
		out.bytes = append(out.bytes, '[')
		for at := 0; at < value.Len(); at++ {
			if at > 0 {
				out.bytes = append(out.bytes, ',')
			}
			out.write(value.Index(at))
		}
		out.bytes = append(out.bytes, ']')
	case kind == reflect.Uint8 || kind == reflect.Int32 && out.hasLetters:
		out.text(value.Convert(reflect.TypeOf("")).String())
	case value.CanInt():
		out.bytes = strconv.AppendInt(out.bytes, value.Int(), 10)
	case value.CanUint():
		out.bytes = strconv.AppendUint(out.bytes, value.Uint(), 10)
	case value.CanFloat():
		digits := strconv.FormatFloat(value.Float(), 'g', -1, 64)
		if math.IsNaN(value.Float()) || math.IsInf(value.Float(), 0) {
			// JSON has no NaN or infinity, so they go as words.
			digits = `"` + digits + `"`
		}
		out.bytes = append(out.bytes, digits...)
	case kind == reflect.Bool:
		out.bytes = strconv.AppendBool(out.bytes, value.Bool())
	default:
		out.text(value.String())
	}
}

func (out *writer) text(text string) {
	const digits = "0123456789abcdef"
	out.bytes = append(out.bytes, '"')
	for _, letter := range []byte(text) {
		if letter < ' ' || letter == '"' || letter == '\\' {
			out.bytes = append(out.bytes, '\\', 'u', '0', '0', digits[letter>>4], digits[letter&15])
		} else {
			out.bytes = append(out.bytes, letter)
		}
	}
	out.bytes = append(out.bytes, '"')
}
