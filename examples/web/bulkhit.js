// Loads the WebAssembly module, and lets JavaScript call playground.c with typed arrays.

// This module only declares the type of a function that takes a 128-bit vector.
const SIMD_PROBE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

// All that the module asks of its host is the environment variables, and a page has none.
const unsupported = () => 52; // This is WASI's ENOSYS.
const IMPORTS = {
  wasi_snapshot_preview1: { environ_sizes_get: unsupported, environ_get: unsupported },
};

export async function loadBulkhit() {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    throw new Error(
      "This browser lacks WebAssembly SIMD, which bulkhit needs. " +
        "A current Chrome, Edge, Firefox or Safari has it.",
    );
  }
  const response = await fetch(new URL("playground.wasm", import.meta.url));
  if (!response.ok) throw new Error("playground.wasm is missing. scripts/playground builds it.");
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), IMPORTS);
  const wasm = instance.exports;
  wasm._initialize();

  function lastError() {
    const bytes = new Uint8Array(wasm.memory.buffer, wasm.last_error());
    return new Error(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  }

  // C gets an array as its address, so nothing is copied.
  const toC = (value) => (ArrayBuffer.isView(value) ? value.byteOffset : value);

  // Wraps a C function, so that a negative status is thrown as an error.
  const checked = (call) => (...values) => {
    if (call(...values.map(toC)) < 0) throw lastError();
  };

  // Makes a typed array in the module's memory. Only such arrays may be passed to the calls.
  function array(Type, length) {
    const address = wasm.malloc(length * Type.BYTES_PER_ELEMENT);
    if (address === 0) throw new RangeError("The module's memory is full.");
    return new Type(wasm.memory.buffer, address, length);
  }

  // Returns the address of a new index, which lasts as long as the page.
  function indexWalls(count, starts, x, y) {
    const index = array(Uint32Array, 1);
    checked(wasm.index_walls)(count, starts, x, y, index);
    return index[0];
  }

  // playground.c describes each call's arguments.
  return {
    array,
    indexWalls,
    selectPoints: checked(wasm.select_points),
    fillTriangle: checked(wasm.fill_triangle),
    slideCircles: checked(wasm.slide_circles),
    markOverlaps: checked(wasm.mark_overlaps),
    castRays: checked(wasm.cast_rays),
  };
}
