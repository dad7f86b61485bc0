import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { ButtonLink } from '#ui/links.tsx';
import { Outcome } from '#ui/outcome.tsx';

/** Drawn in place of the screen, so the address stays as it is. */
export function NotFound(): ReactElement {
  return (
    <Outcome
      icon={SearchX}
      tone="gray"
      title="Not Found"
      titlePunctuation="."
      action={<ButtonLink to="/profile">Go to my profile</ButtonLink>}
    >
      The requested resource was not found.
    </Outcome>
  );
}
