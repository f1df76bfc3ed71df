import { expect, test } from "vitest";
import { agentSettings } from "../src/index.ts";

function isSecret(name) {
  const env = { HOME: "/nonexistent", [name]: "Some Long Value" };
  return agentSettings({ agent: "pi", home: "/nonexistent/agents", env, workerEnv: [name] }).secrets.includes(
    env[name],
  );
}

test("S-32 a variable is a secret by the whole words of its name", () => {
  const secret = "NPM_TOKEN STRIPE_KEY PGPASSWORD DB_PASS npm_config__authToken APIKEY SECRET_KEY_BASE BASIC_AUTH";
  const plain = "GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL KEYCLOAK_REALM PROXY_BYPASS AUTH_PROVIDER TOKEN_URL TOKENIZERS_MODEL";
  expect(`${secret} ${plain}`.split(" ").filter(isSecret)).toEqual(secret.split(" "));
});
