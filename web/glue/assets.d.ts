// The bundler copies a module to the site, and gives its relative URL.
declare module "*.wasm" {
  const url: string;
  export default url;
}

declare module "*.css";

declare module "*.names" {
  const url: string;
  export default url;
}
