import { Flex } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { AuthenticationType } from '#model/authentication.ts';
import type { Failure } from '#model/failure.ts';
import { TextLink } from '#ui/links.tsx';

const UNLOCK = { to: '/request-unlock', label: 'Unlock your account' };

const HELP: Record<AuthenticationType, { to: string; label: string }[]> = {
  token: [{ to: '/reset-authentication-token', label: 'Reset your authentication token' }, UNLOCK],
  certificate: [{ to: '/register-certificate', label: 'Register your certificate' }, UNLOCK],
  securid: [
    { to: '/register-rsa-client', label: 'Register your RSA client' },
    { to: '/set-new-pin', label: 'Set a new PIN' },
    UNLOCK,
  ],
};

export function HelpLinks({ method }: { method: AuthenticationType }): ReactElement {
  return (
    <Flex columnGap="5" rowGap="2" wrap="wrap" justify="center" textStyle="sm">
      {HELP[method].map(({ to, label }) => (
        <TextLink key={to} to={to} standalone>
          {label}
        </TextLink>
      ))}
    </Flex>
  );
}

/** The way out of a refused sign-in, where its code tells of one. */
export function FailureHelp({
  method,
  failure,
}: {
  method: AuthenticationType;
  failure: Failure | undefined;
}): ReactNode {
  const code = failure?.code;
  const isCertificate = method === 'certificate';
  if (code === 423 || (isCertificate && code === 401))
    return <TextLink to="/request-unlock">Request an unlock</TextLink>;
  if (code === 422)
    return <TextLink to="/reset-authentication-token">Generate an authentication token</TextLink>;
  if (!isCertificate || code !== 404) return null;
  return (
    <>
      <TextLink to="/request-account">Request an account</TextLink> or{' '}
      <TextLink to="/register-certificate">register this certificate</TextLink>.
    </>
  );
}
