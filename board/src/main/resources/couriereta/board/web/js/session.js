// Signing in, where the server asks for it: OpenID Connect's code flow with PKCE, renewed by a refresh token.

import { byId } from './dom.js';

const LIBRARY = 'oidc-client-ts/dist/browser/oidc-client-ts.min.js';
const RENEW_BEFORE_S = 60;

let manager;
let tokenName;
let renewal;
let ready;

/** Sign-in did not work, or the session is over. */
export class SignInError extends Error {}

/** The headers of an API request. `refused` says that the server has just turned the present token down. */
export async function credentials(refused) {
  ready ??= start().catch((error) => {
    // A server that was merely away is asked again.
    if (!(error instanceof SignInError)) ready = undefined;
    throw error;
  });
  await ready;
  if (!manager) return {};
  let user = await manager.getUser();
  const left = (tokenName === 'id_token' ? user?.profile.exp : user?.expires_at) - Date.now() / 1000;
  if (refused || !(left > RENEW_BEFORE_S)) {
    try {
      user = await (renewal ??= renew(user).finally(() => (renewal = undefined)));
    } catch (error) {
      if (refused || !(left > 0)) throw new SignInError('The session could not be renewed.', { cause: error });
    }
  }
  return { Authorization: `Bearer ${user[tokenName]}` };
}

async function renew(user) {
  if (!user?.refresh_token) throw new Error('no refresh token');
  return manager.signinSilent();
}

async function start() {
  const response = await fetch('sign-in.json');
  if (!response.ok) throw new Error(response.statusText);
  const { issuer, client_id: clientId, scope, token, return_to: returnTo } = await response.json();
  if (!issuer) return;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), { src: LIBRARY, onload, onerror }));
  });
  tokenName = token;
  manager = new oidc.UserManager({
    authority: issuer,
    client_id: clientId,
    redirect_uri: returnTo ?? new URL('.', location.href).href,
    scope,
    automaticSilentRenew: false,
    requestTimeoutInSeconds: 10,
    revokeTokenTypes: ['refresh_token'],
  });
  try {
    await enter();
  } catch (error) {
    throw new SignInError(error.error_description ?? 'The sign-in service did not let this page in.', { cause: error });
  }
  byId('sign-out').hidden = false;
}

async function enter() {
  if (new URLSearchParams(location.search).has('state')) {
    const answer = location.href;
    history.replaceState(null, '', location.pathname);
    const { state: view } = await manager.signinRedirectCallback(answer);
    history.replaceState(null, '', location.pathname + (view ?? ''));
    dispatchEvent(new PopStateEvent('popstate'));
  } else if (!(await manager.getUser())) {
    await manager.signinRedirect({ state: location.search, redirectMethod: 'replace' });
  }
}

/** Comes back to the same view. */
export async function signInAgain() {
  await manager.removeUser();
  location.reload();
}

byId('sign-out').addEventListener('click', async () => {
  // Not every issuer can revoke, and the tokens leave this browser either way.
  await manager.revokeTokens().catch(() => {});
  await manager.removeUser();
  await manager.signinRedirect({ prompt: 'login', redirectMethod: 'replace' }).catch(() => location.reload());
});
