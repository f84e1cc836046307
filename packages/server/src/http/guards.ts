// Whoever can post a task can run code as the user, and any web page can send to loopback.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie, setCookie } from 'hono/cookie';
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

/** The page's link carries the token once, and leaves it in a cookie. */
export function requireToken({ address, ticket, port }: OpenPort): MiddlewareHandler {
  const { token } = address;
  // A browser shares cookies among the ports of a host, and so among the servers of two projects.
  const cookie = `cli-router-${port}`;
  const isToken = (given: string | undefined): boolean =>
    timingSafeEqual(digest(given ?? ''), digest(token));
  let isTicketUsed = false;
  const useTicket = (given = ''): boolean => {
    if (isTicketUsed || !timingSafeEqual(digest(given), digest(ticket))) return false;
    isTicketUsed = true;
    return true;
  };
  return async (context, next) => {
    const given = context.req.query('token');
    const { method, path } = context.req;
    if (method === 'GET' && path === '/' && (isToken(given) || useTicket(given))) {
      setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Strict' });
    } else if (!isToken(bearerOf(context) ?? getCookie(context, cookie))) {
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

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
