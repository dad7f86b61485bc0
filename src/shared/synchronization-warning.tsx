import type { AlertRootProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { SYNCHRONIZATION_WARNING } from '#model/membership-words.ts';
import { Notice } from '#ui/notice.tsx';

export function SynchronizationWarning(props: AlertRootProps): ReactElement {
  return (
    <Notice status="info" {...props}>
      {SYNCHRONIZATION_WARNING}
    </Notice>
  );
}
