// npm's oidc-provider on loopback, for `provider.py`. POST /control makes it misbehave.

import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import Provider from "oidc-provider";

const [port, clientId, secret] = process.argv.slice(2);
const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const names = new Map();
let faults = {};
let handed = [];
let provider;
let serve;

/** Return the ID token with the claims and header that the test wants, signed again. */
function altered(token, key) {
  const [header, claims] = token.split(".", 2).map((part) => JSON.parse(Buffer.from(part, "base64url")));
  const signed = `${encoded({ ...header, ...faults.header })}.${encoded({ ...claims, ...faults.claims })}`;
  if (faults.header?.alg === "none") return `${signed}.`;
  return `${signed}.${sign("sha256", Buffer.from(signed), faults.other_key ? newKey() : key).toString("base64url")}`;
}

function startWithNewKey() {
  const key = newKey();
  provider = new Provider(`http://127.0.0.1:${port}`, {
    clients: [{ client_id: clientId, client_secret: secret, redirect_uris: ["http://127.0.0.1/auth/callback"] }],
    jwks: { keys: [{ ...key.export({ format: "jwk" }), kid: randomUUID() }] },
    claims: { profile: ["preferred_username"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } }, // its pages load a font from another host
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, preferred_username: names.get(sub) }) }),
  });
  // Each test's club has a port of its own.
  provider.Client.prototype.redirectUriAllowed = (uri) => /^http:\/\/[\w.]+:\d+\/auth\/callback$/.test(uri);
  provider.use(async (context, next) => {
    await next();
    if (!context.body?.id_token) return;
    if (Object.keys(faults).length) context.body.id_token = altered(context.body.id_token, key);
    handed.push(context.body.id_token, context.body.access_token);
  });
  serve = provider.callback();
}

async function logIn(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><input name="subject"><input name="name"><button>Log in</button></form>');
  }
  const form = new URLSearchParams(await text(request));
  const accountId = form.get("subject");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  names.set(accountId, form.get("name"));
  const grant = new provider.Grant({ accountId, clientId });
  grant.addOIDCScope("openid profile");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

async function control(request, response) {
  const { rotate, ...wanted } = await json(request);
  faults = wanted;
  if (rotate) startWithNewKey();
  response.end(JSON.stringify(handed));
  handed = [];
}

startWithNewKey();
createServer((request, response) => {
  if (request.url === "/control") return control(request, response);
  if (faults.down) return request.socket.destroy();
  return request.url.startsWith("/interaction/") ? logIn(request, response) : serve(request, response);
}).listen(Number(port), "127.0.0.1");
