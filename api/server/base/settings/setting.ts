import * as v from 'valibot';
import type { SettingType } from './setting-types.ts';

type Setting<Value, Default extends string | undefined> = v.OptionalSchema<SettingType<Value>, Default>;

export function setting<Value>(
  kind: SettingType<Value>,
  fallback: string,
  about: string,
): Setting<Value, string> {
  return v.optional(v.pipe(kind, v.description(about)), fallback);
}

export function unset<Value>(kind: SettingType<Value>, about: string): Setting<Value, undefined> {
  return v.optional(v.pipe(kind, v.description(about)));
}
