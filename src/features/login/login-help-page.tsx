import { Text } from '@chakra-ui/react';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { AUTHENTICATION_TYPES, type AuthenticationType } from '#model/sign-in/authentication.ts';
import { adminLoginPath } from '#model/sign-in/redirect.ts';
import { useLoginPath } from '#shared/sign-in/deep-link.ts';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { useSite } from '#shared/site/site.ts';
import { TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';

function Topic({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Panel title={title}>
      <Text textStyle="sm" lineHeight="tall">
        {children}
      </Text>
    </Panel>
  );
}

function SecurIdTopic(): ReactElement {
  const verifier = useSite().securid_verifier;
  return (
    <Topic title="Signing in with SecurID">
      Enter your 8-digit PIN and the code that your authenticator shows. Each code works once. The binding ID
      is in the authenticator application on your computer; you need it to{' '}
      <TextLink to="/register-rsa-client">register a new computer</TextLink>. If you forget your PIN,{' '}
      <TextLink to="/set-new-pin">set a new one</TextLink>.
      {verifier === 'built-in' && (
        <>
          {' '}
          If you have never signed in, first{' '}
          <TextLink to="/set-up-authenticator">set up your authenticator</TextLink>.
        </>
      )}
    </Topic>
  );
}

const METHOD_TOPICS: Record<AuthenticationType, ReactElement> = {
  token: (
    <Topic title="Signing in with a token">
      Your approval mail links to a page that generates your authentication token. It is shown once, so keep
      it in a password manager. If you lose it, or the link has expired,{' '}
      <TextLink to="/reset-authentication-token">generate a new one</TextLink>; the old one then stops
      working.
    </Topic>
  ),
  certificate: (
    <Topic title="Signing in with a smart card">
      Insert the card before you press Certificate Login, and choose its authentication certificate. If your
      browser does not ask for one, close it fully and try again. A replacement card has to be{' '}
      <TextLink to="/register-certificate">registered</TextLink>.
    </Topic>
  ),
  securid: <SecurIdTopic />,
};

export function LoginHelpPage(): ReactElement {
  const { supportedAuthentications: supported } = useSite();
  const loginPath = useLoginPath();
  return (
    <Page title="Login Help" description="An account signs in only with the method that was approved for it.">
      <Topic title="I have no account">
        <TextLink to="/request-account">Request one</TextLink>, then confirm your address from the mail that
        we send. Staff may ask you a question before they decide. You can{' '}
        <TextLink to="/check-account-request-status">check your request's status</TextLink> at any time.
      </Topic>
      {AUTHENTICATION_TYPES.filter((method) => supported[method]).map((method) => (
        <Fragment key={method}>{METHOD_TOPICS[method]}</Fragment>
      ))}
      {(supported.token || supported.securid) && (
        <Topic title="Passkeys and the second factor">
          Once you are signed in, you can add passkeys on your Security page, and then sign in with one touch.
          A token account can also turn on a second factor there. If you lose it, enter a recovery code in its
          place. If you have lost those too,{' '}
          <TextLink to="/request-factor-reset">ask staff to reset your factors</TextLink>.
        </Topic>
      )}
      {!supported.token && (
        <Topic title="I set up this site">
          An admin made by the set-up link or on the command line can{' '}
          <TextLink to={adminLoginPath(loginPath)}>sign in with a token</TextLink> until they change to
          another method.
        </Topic>
      )}
      <Topic title="I still cannot sign in">
        After several failed tries you have to wait a few minutes. If your account is locked,{' '}
        <TextLink to="/request-unlock">request an unlock</TextLink>. For anything else, write to{' '}
        <ContactLink />.
      </Topic>
    </Page>
  );
}
