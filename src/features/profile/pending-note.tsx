import type { ReactElement } from 'react';
import { TextLink } from '#ui/links.tsx';

/** Stands in for the link to a request that has been filed already. */
export function PendingNote({ children }: { children: string }): ReactElement {
  return (
    <TextLink to="/my-requests" standalone textStyle="sm" color="fg.muted" alignSelf="center">
      {children}
    </TextLink>
  );
}
