import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import type { Caller } from '#test/support/caller.ts';

let forward: (request: Request) => Promise<Response>;

export const network = setupServer(http.all('*', ({ request }) => forward(request)));

/** Passes every request to the real server, as this caller. Handlers that stage a failure come first. */
export function forwardTo(browser: Caller) {
  const calls: { method: string; path: string; headers: Record<string, string>; body: unknown }[] = [];
  forward = async (request) => {
    const { pathname, search } = new URL(request.url);
    const { method } = request;
    const headers = Object.fromEntries(
      [...request.headers].map(([name, value]) => [name.toLowerCase(), value]),
    );
    const body = (await request.text()) || undefined;
    calls.push({
      method,
      path: pathname.replace('/accounts/rest', ''),
      headers,
      body: body && JSON.parse(body),
    });
    const response = await browser.raw({ method, url: pathname + search, headers, body });
    const contentType = String(response.headers['content-type']);
    return new HttpResponse(response.text, {
      status: response.status,
      headers: { 'content-type': contentType },
    });
  };
  return calls;
}

/** Makes a call fail with this answer or, given none, for want of a network. */
export function stageFailure(
  route: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`,
  answer?: { status: number; body: object },
  once = false,
) {
  const [method = '', path] = route.split(' ');
  const respond = () =>
    answer ? HttpResponse.json(answer.body, { status: answer.status }) : HttpResponse.error();
  network.use(http[method.toLowerCase() as 'get'](`*/accounts/rest${path}`, respond, { once }));
}

export function refusal(code: number, error: string) {
  return { status: code, body: { code, error } };
}
