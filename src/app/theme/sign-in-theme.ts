import type { SystemContext } from '@chakra-ui/react';
import { systemWith } from './base-theme.ts';

let built: SystemContext | undefined;

/** Built at the first call, as the other screens have a theme of their own. */
export function signInSystem(): SystemContext {
  return (built ??= systemWith());
}
