import { Link } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { contactEmail } from '#model/configuration.ts';
import { useSite } from './site.ts';

export function ContactLink(): ReactElement {
  const address = contactEmail(useSite());
  if (!address) return <>an administrator</>;
  return (
    <Link href={`mailto:${address}`} variant="underline" textDecorationColor="currentColor" display="inline">
      {address}
    </Link>
  );
}
