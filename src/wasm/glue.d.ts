// What `worker.js` takes from the glue before it and from the module, and what it asks of our page.

interface Exports {
  reserve_saved_stack(): number;
  serve_lines(isJson: number): void;
  serve_tab(): void;
  asyncify_start_unwind(savedStack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(savedStack: number): void;
  asyncify_stop_rewind(): void;
}

declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<Exports>;

type Question =
  | { type: "turn" }
  | { type: "scores" }
  | { type: "set-aside" }
  | { type: "store"; json: string }
  | { type: "memory" };
