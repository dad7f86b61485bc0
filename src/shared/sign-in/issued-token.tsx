import type { ReactElement } from 'react';
import type { IssuedToken } from '#machines/token-reset.ts';
import { adminLoginPath } from '#model/sign-in/redirect.ts';
import { useSite } from '#shared/site/site.ts';
import { expectSignInWith } from '#shared/storage/preferences.ts';
import { Notice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { SecretBox } from '#ui/secret-box.tsx';
import { BackToSignIn } from './back-to-sign-in.tsx';
import { useLoginPath } from './deep-link.ts';

export function IssuedTokenView({ username, token }: IssuedToken): ReactElement {
  const loginPath = useLoginPath();
  const to = useSite().supportedAuthentications.token ? loginPath : adminLoginPath(loginPath);
  return (
    <SheetPage
      title="Your Authentication Token"
      description={`Sign in with the username ${username} and this token.`}
    >
      <Notice status="warning">Store it in your password manager now. It will not be shown again.</Notice>
      <SecretBox label="Authentication Token" secret={token} />
      <BackToSignIn to={to} variant="outline" onClick={() => expectSignInWith('token')} />
    </SheetPage>
  );
}
