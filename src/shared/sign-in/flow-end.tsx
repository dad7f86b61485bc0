import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import { expectSignInWith } from '#shared/storage/preferences.ts';
import { Outcome, type OutcomeProps } from '#ui/outcome.tsx';
import { BackToSignIn } from './back-to-sign-in.tsx';

interface FlowEndProps extends Omit<OutcomeProps, 'icon' | 'tone' | 'action'> {
  icon?: OutcomeProps['icon'];
  tone?: OutcomeProps['tone'];
  /** The method whose form the sign-in page then opens on. */
  signInWith?: AuthenticationType;
}

/** The outcome of a signed-out flow, which leads back to the sign-in page. Without an icon and a tone, it is a success. */
export function FlowEnd({ signInWith, ...outcome }: FlowEndProps): ReactElement {
  const back = (
    <BackToSignIn variant="outline" onClick={signInWith && (() => expectSignInWith(signInWith))} />
  );
  return <Outcome icon={CircleCheck} tone="green" action={back} {...outcome} />;
}
