import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  // The bundle is read from the binary, not downloaded.
  build: { chunkSizeWarningLimit: 1000 },
});
