import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const port = Number(process.env.PAVANE_WEB_PORT ?? 4179);

// The page is served from a subfolder, as many hosts would.
const baseURL = `http://127.0.0.1:${port}/some/folder/`;

const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v google-chrome").toString().trim();

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { baseURL, launchOptions: { executablePath } },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${port} --strictPort --base /some/folder/`,
    url: baseURL,
  },
});
