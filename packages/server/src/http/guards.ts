// Whoever can post a task can run code as the user, and any web page can send to loopback.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import type { OpenPort } from './listen.js';

const MOST_BYTES = 1_000_000;
/** Any port is allowed, as an SSH tunnel may use another than ours. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

/** Refuses a name that was pointed at loopback, and a page that is not our own. */
export const refuseForeigners: MiddlewareHandler = async ({ req }, next) => {
  const host = req.header('Host') ?? '';
  const origin = req.header('Origin');
  if (!LOOPBACK_HOST.test(host))
    throw new HTTPException(403, { message: 'The Host must be 127.0.0.1 or localhost.' });
  if (origin !== undefined && origin !== `http://${host.toLowerCase()}`)
    throw new HTTPException(403, {
      message: "Only the server's own page may call it from a browser.",
    });
  await next();
};

/**
 * The page's link carries the token once, and the page keeps it. A cookie would not do, as a browser
 * sends that to every port of the host.
 */
export function requireToken({
  address: { token },
  ticket,
  reportKey,
}: OpenPort): MiddlewareHandler {
  let isTicketUsed = false;
  const isByLink = ({ req }: Context): boolean => {
    if (req.method !== 'GET') return false;
    if (req.path === '/report') return isSame(req.query('key'), reportKey);
    if (req.path !== '/') return false;
    const isTicket = !isTicketUsed && isSame(req.query('token'), ticket);
    isTicketUsed ||= isTicket;
    return isTicket || isSame(req.query('token'), token);
  };
  return async (context, next) => {
    if (!isByLink(context) && !isSame(bearerOf(context), token)) {
      context.header('WWW-Authenticate', 'Bearer');
      const advice =
        'Send the one in .cli-router/server.json, or open the link that the server printed.';
      throw new HTTPException(401, { message: `The token is missing or wrong. ${advice}` });
    }
    await next();
  };
}

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: MOST_BYTES,
  onError: () => {
    throw new HTTPException(413, { message: 'The body is larger than 1 MB.' });
  },
});

function bearerOf({ req }: Context): string | undefined {
  return /^Bearer +(.*)$/i.exec(req.header('Authorization') ?? '')?.[1];
}

function isSame(given: string | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given ?? ''), digest(secret));
}
