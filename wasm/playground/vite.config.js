// Relative links, so that the built page can be served from any folder.
export default {
  base: "./",
  build: { outDir: "../build/playground", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  oxc: { target: "es2022" },
};
