// The server makes `catalogue.js` from the engine's own catalogue, in `src/locale/page`.

declare const catalogue: Record<"en" | "zh", Record<string, string | undefined>>;
export default catalogue;
