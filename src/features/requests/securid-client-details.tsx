import type { ReactElement } from 'react';
import type { SecurIdClient } from '#model/securid.ts';
import { Detail } from '#ui/details.tsx';

export function SecurIdClientDetails({ bindingId, platform }: Partial<SecurIdClient>): ReactElement {
  return (
    <>
      <Detail label="Binding ID">{bindingId}</Detail>
      <Detail label="Platform">{platform}</Detail>
    </>
  );
}
