import type { ReactElement } from 'react';
import type { IssuedToken } from '#machines/token-reset.ts';
import { Notice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { SecretBox } from '#ui/secret-box.tsx';
import { BackToSignIn } from './back-to-sign-in.tsx';
import { writePreference } from './preferences.ts';

function expectTokenSignIn(): void {
  writePreference('login-user-type', 'returning');
  writePreference('login-method', 'token');
}

export function IssuedTokenView({ username, token }: IssuedToken): ReactElement {
  return (
    <SheetPage
      title="Your Authentication Token"
      description={`Sign in with the username ${username} and this token.`}
    >
      <Notice status="warning">Store it in your password manager now. It will not be shown again.</Notice>
      <SecretBox label="Authentication Token" secret={token} />
      <BackToSignIn variant="outline" onClick={expectTokenSignIn} />
    </SheetPage>
  );
}
