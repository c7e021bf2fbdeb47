import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let any subfolder hold the page.
  base: "./",
  appType: "mpa",
  worker: { format: "es" },
  build: { license: { fileName: "licences.txt" } },
  server: { fs: { allow: [".", "../examples"] } },
});
