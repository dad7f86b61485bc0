import type { MutationDefinition, QueryDefinition } from '@reduxjs/toolkit/query';
import type * as v from 'valibot';
import type { Area, CacheTag, Endpoint, InputSchema } from '#map/endpoint.ts';
import { api, type BaseQuery } from './api.ts';
import type { Argument } from './send.ts';

type Fields<E extends Endpoint> = v.InferInput<InputSchema<E>> &
  (E['access'] extends { code: unknown } ? { code: string } : unknown);
type ArgumentOf<E extends Endpoint> = keyof Fields<E> extends never ? void : Fields<E>;

type Definitions<Map extends Area> = {
  [Name in keyof Map]: Map[Name] extends { provides: unknown }
    ? QueryDefinition<ArgumentOf<Map[Name]>, BaseQuery, CacheTag, v.InferOutput<Map[Name]['output']>, 'api'>
    : MutationDefinition<
        ArgumentOf<Map[Name]>,
        BaseQuery,
        CacheTag,
        v.InferOutput<Map[Name]['output']>,
        'api'
      >;
};

type AreaApi<Map extends Area> = ReturnType<typeof api.injectEndpoints<Definitions<Map>>>;

/** Turns an area of the map into RTK Query endpoints, each with its typed hook. */
export function endpointsFrom<Map extends Area>(area: Map): AreaApi<Map> {
  return api.injectEndpoints({
    endpoints: (build) => {
      const definitions = Object.entries(area).map(([name, endpoint]) => {
        const query = (argument: Argument = {}): Parameters<BaseQuery>[0] => ({ endpoint, argument });
        const definition = endpoint.provides
          ? build.query({ query, providesTags: endpoint.provides })
          : build.mutation({ query, invalidatesTags: endpoint.invalidates });
        return [name, definition];
      });
      return Object.fromEntries(definitions) as Definitions<Map>;
    },
  });
}
