package worker

import (
	"encoding/json"
	"log"
	"syscall/js"

	"golang.org/x/tools/txtar"
)

// Serve is the WebAssembly entry point. It reads the stubs from the JavaScript global stubs, a
// txtar archive, and defines the global function handleRequest(request, callback).
func Serve() {
	stubs, err := txtar.FS(txtar.Parse([]byte(js.Global().Get("stubs").String())))
	if err != nil {
		log.Fatal(err)
	}
	w := New(stubs)
	js.Global().Set("handleRequest", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { args[1].Invoke(w.handleJSONRequest(args[0].String())) }()
		return nil
	}))
	select {}
}

func (w *Worker) handleJSONRequest(request string) string {
	var r Request
	if err := json.Unmarshal([]byte(request), &r); err != nil {
		log.Fatal(err)
	}
	reply, err := json.Marshal(w.HandleRequest(r))
	if err != nil {
		log.Fatal(err)
	}
	return string(reply)
}
