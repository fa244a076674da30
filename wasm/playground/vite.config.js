import { join } from "node:path";

const input = ["index.html", "odds.html", "duel.html"].map((page) => join(import.meta.dirname, page));

// Relative links, so that the built page can be served from any folder.
export default {
  base: "./",
  build: {
    outDir: "../build/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2500,
    rolldownOptions: { input },
  },
  oxc: { target: "es2022" },
};
