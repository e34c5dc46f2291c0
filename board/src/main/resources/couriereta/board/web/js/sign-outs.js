// The browser's record of the latest sign-out. Each tab has tokens of its own, which count only if they are newer.

const LATEST = 'latest-sign-out';
const PASSWORD_DUE = 'password-due';

/** An id, or null if nobody has signed out here. */
export const latest = () => localStorage.getItem(LATEST);

/** Whether nobody has signed in since. The issuer's session may have outlived the sign-out, and must not be used. */
export const isPasswordDue = () => localStorage.getItem(PASSWORD_DUE) !== null;

export const isNewerThanTokens = () => (latest() ?? '') !== (sessionStorage.getItem(LATEST) ?? '');

export function recordSignOut() {
  localStorage.setItem(PASSWORD_DUE, 'true');
  localStorage.setItem(LATEST, crypto.randomUUID());
}

export function recordSignIn() {
  sessionStorage.setItem(LATEST, latest() ?? '');
  localStorage.removeItem(PASSWORD_DUE);
}

/** A page that Back restores from the browser's cache has missed the storage events. */
export function onChange(listener) {
  addEventListener('storage', listener);
  addEventListener('pageshow', listener);
}
