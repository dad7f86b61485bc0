import { useSearchParams } from 'react-router';
import * as v from 'valibot';
import { validate } from '#model/validate.ts';

type Values = Record<string, string | undefined>;

/**
 * A list's filters, kept in the address. If any is invalid, all take their defaults.
 * `list` is the name given to `usePaging`. Setting them goes to that list's first page, and leaves other lists alone.
 */
export function useFilters<Filter extends Values>(
  schema: v.GenericSchema<unknown, Filter>,
  list?: string,
): [Filter, (filter: Filter) => void] {
  const [parameters, setParameters] = useSearchParams();
  const prefix = list ? `${list}_` : '';
  const own = [...parameters]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value]);
  const given = validate(schema, Object.fromEntries(own));
  const defaults = v.parse(schema, {});

  const setFilter = (filter: Filter): void => {
    const next = new URLSearchParams(parameters);
    next.delete(`${prefix}start`);
    for (const [name, value] of Object.entries(filter)) {
      if (value && value !== defaults[name]) next.set(prefix + name, value);
      else next.delete(prefix + name);
    }
    setParameters(next);
  };
  return [given.valid ? given.value : defaults, setFilter];
}
