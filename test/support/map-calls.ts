import { apiMap } from '#map/api-map.ts';
import { type Endpoint, hasBody } from '#map/endpoint.ts';
import { REQUEST_KIND_NAMES } from '#model/request-kinds.ts';
import type { Caller } from './caller.ts';

/** Every call that the map declares. An entry that serves all request kinds appears once for each. */
export const MAP_CALLS = Object.entries<Endpoint>(apiMap).flatMap(([entry, endpoint]) =>
  (endpoint.path.includes(':kind') ? REQUEST_KIND_NAMES : [undefined]).map((kind) => {
    const path = kind ? endpoint.path.replace(':kind', kind) : endpoint.path;
    return { ...endpoint, entry, kind, path, route: `${endpoint.method} ${path}` };
  }),
);

/** Spreads one flat input over path, query and body. A path parameter that it leaves out is 1. */
export function sendMapCall(
  caller: Caller,
  endpoint: Endpoint,
  input: Record<string, unknown> = {},
  options?: Parameters<Caller['call']>[3],
) {
  const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  const rest = { ...input };
  const path = endpoint.path.replaceAll(/:(\w+)/g, (_match, name: string) => {
    delete rest[name];
    return encodeURIComponent(asText(input[name] ?? 1));
  });
  const body = endpoint.arrayBody ? (rest[endpoint.arrayBody] ?? []) : rest;
  if (hasBody(endpoint)) return caller.call(endpoint.method, path, body, options);
  const query = new URLSearchParams(Object.entries(rest).map(([name, value]) => [name, asText(value)]));
  return caller.call(endpoint.method, `${path}?${query.toString()}`, undefined, options);
}
