/** Only a whole word counts, or its end, as in `APIKEY` and `PGPASSWORD`: `GIT_AUTHOR_NAME` holds no secret. */
const SECRET_WORD =
  /^(AUTH|AUTHORIZATION|PASS|PAT|\w*(TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?)|(API|ACCESS|AUTH|SECRET|PRIVATE|MASTER|LICENSE|APP)?KEYS?)\d*$/;
/** A name that ends so says where or what the secret is, as `AUTH_PROVIDER` and `TOKEN_URL` do. */
const ABOUT_A_SECRET =
  /^(URL|URI|ENDPOINT|HOST|DOMAIN|ISSUER|AUDIENCE|NAME|USER|USERNAME|EMAIL|FILE|PATH|DIR|TYPE|MODE|METHOD|PROVIDER|BACKEND|HELPER|PREFIX|ALGORITHM|ENABLED)$/;

/** Whether a variable's value must be kept out of commits, notices and logs. */
export function isSecretName(name: string): boolean {
  const words = name.toUpperCase().split(/[^A-Z0-9]+/);
  return words.some((word) => SECRET_WORD.test(word)) && !ABOUT_A_SECRET.test(words.at(-1) ?? "");
}
