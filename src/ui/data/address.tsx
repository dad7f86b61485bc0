import type { ReactElement } from 'react';

/** An email address that, in a narrow column, breaks before its @ rather than within a word. */
export function Address({ children: address }: { children: string }): ReactElement {
  const [local, domain] = address.split(/(?=@)/);
  return (
    <span translate="no">
      {local}
      <wbr />
      {domain}
    </span>
  );
}
