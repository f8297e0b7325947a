// Stands in for `fetch` in clang's worker, which so gets its own files and can reach nothing else.

/** By name, gzipped. */
export const compilerBlobs = new Map<string, Blob>();

globalThis.fetch = (input: RequestInfo | URL): Promise<Response> => {
  const name = new Request(input).url.split("/").at(-1) ?? "";
  const stream = compilerBlobs.get(name)?.stream().pipeThrough(new DecompressionStream("gzip"));
  if (stream === undefined) return Promise.reject(new Error(`the compiler has no ${name}`));
  return Promise.resolve(new Response(stream, { headers: { "content-type": "application/wasm" } }));
};
