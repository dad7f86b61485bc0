import type { ReactElement } from 'react';
import type { SecurIdClient } from '#model/sign-in/securid.ts';
import { useSite } from '#shared/site/site.ts';
import { Detail } from '#ui/data/details.tsx';

export function SecurIdClientDetails({ bindingId, platform }: Partial<SecurIdClient>): ReactElement {
  const isIssuedElsewhere = useSite().securid_verifier !== 'built-in';
  return (
    <>
      <Detail label="Binding ID">{bindingId}</Detail>
      <Detail label="Platform">{platform}</Detail>
      {isIssuedElsewhere && (
        <Detail label="If you approve" wide>
          Issue a token for this binding ID on the SecurID server, and withdraw any earlier one.
        </Detail>
      )}
    </>
  );
}
