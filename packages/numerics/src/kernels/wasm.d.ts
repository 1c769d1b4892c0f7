/** The build compiles `kernels/NAME.ts` to `NAME.wasm` here, and bundles it as bytes. */
declare module "*.wasm" {
  const binary: Uint8Array<ArrayBuffer>;
  export default binary;
}
