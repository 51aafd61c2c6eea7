// The dev server's end of Save: one address at which a page reads and replaces the camera files that it has imported.
/* oxlint-disable import/no-nodejs-modules -- the plugin runs in Node */
import type { IncomingMessage } from 'node:http';
import type { Connect, ServerOptions } from 'vite';
import { isRecord, messageOf } from '../../shared/errors.js';
import { LIMITS } from '../../shared/limits.js';
import type { Edit, SaveRequest } from '../main/files/file-format.js';
import { isSameOrigin } from './same-origin.js';

/** A request holds two texts, each of which may double in length as a JSON string. */
const MAX_BYTES = 4 * LIMITS.definitionBytes + 65_536;

/** @param answer Carries out a request, and returns undefined if no page has imported a file of that name. */
export function saveRoute(
  path: string,
  options: ServerOptions,
  answer: (request: SaveRequest) => Edit | undefined,
): Connect.NextHandleFunction {
  async function handle(request: IncomingMessage): Promise<[status: number, body: Edit | string]> {
    if (request.method !== 'POST') return [405, 'this address takes only POST'];
    if (!isSameOrigin(request, options)) return [403, 'the dev server saves only for pages of its own origin'];
    const body = await bodyOf(request);
    if (body === undefined) return [413, 'the file is past the limit of 8 MB'];
    const given: unknown = JSON.parse(body);
    if (!isSaveRequest(given)) return [400, 'expected "name", and either both of "before" and "text" or neither'];
    const edit = answer(given);
    return edit ? [200, edit] : [404, 'no page has imported this file since the dev server started'];
  }

  return (request, response, next) => {
    if ((request.originalUrl ?? request.url) !== path) return next();
    void handle(request)
      .catch((error: unknown) => [400, messageOf(error)] as const)
      .then(([status, body]) => {
        const isText = typeof body === 'string';
        response.writeHead(status, { 'Content-Type': `${isText ? 'text/plain' : 'application/json'}; charset=utf-8` });
        response.end(isText ? body : JSON.stringify(body));
      });
  };
}

/** Resolves to undefined for a body that is too large, which is read to its end but not kept. */
async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= MAX_BYTES) chunks.push(chunk);
  }
  return size <= MAX_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

function isSaveRequest(value: unknown): value is SaveRequest {
  if (!isRecord(value) || typeof value.name !== 'string') return false;
  return ['string', 'undefined'].some((type) => typeof value.before === type && typeof value.text === type);
}
