// Tells whether a request comes from a page of the dev server's own origin. Vite does not: its CORS default admits every
// port of localhost, so any of them can read the token of its socket, and older versions check no host before a plugin.
/* oxlint-disable import/no-nodejs-modules -- the plugin runs in Node */
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { ServerOptions } from 'vite';

export function isSameOrigin({ headers, socket }: IncomingMessage, options: ServerOptions): boolean {
  const isSecure = 'encrypted' in socket;
  const host = headers.host ?? headers[':authority'];
  const own = `${isSecure ? 'https' : 'http'}://${String(host)}`;
  if (!host || !headers.origin || !URL.canParse(own)) return false;
  const { hostname, origin } = new URL(own);
  // A stranger's name may be made to point at this machine, but not under a certificate for that name.
  if (!isSecure && !isKnownHost(hostname, options)) return false;
  // No page can set this header, and it stays true behind a proxy. Browsers send it only to https and localhost.
  const site = headers['sec-fetch-site'];
  return site === undefined ? headers.origin === origin : site === 'same-origin';
}

/** Follows the rules of Vite's `server.allowedHosts`. */
function isKnownHost(name: string, { allowedHosts = [], host }: ServerOptions): boolean {
  if (allowedHosts === true || name === host || isIP(name.replace(/^\[(.*)\]$/, '$1'))) return true;
  return ['.localhost', ...allowedHosts].some((each) => (each[0] === '.' ? `.${name}`.endsWith(each) : name === each));
}
