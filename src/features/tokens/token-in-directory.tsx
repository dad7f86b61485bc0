import { Stack } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { ownServicesApi } from '#client/own-services.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { FailureNotice } from '#ui/notice.tsx';

/** Whether the authentication token is also an LDAP password. Nothing is shown where it never can be. */
export function TokenInDirectory(): ReactElement | null {
  const { username } = useSession();
  const token = ownServicesApi.endpoints.listDirectoryPasswords.useQueryState({ username }).data?.token;
  const [setTokenInDirectory, mutation] = ownServicesApi.useSetTokenInDirectoryMutation();
  const { failure } = useSubmission(mutation);
  const [isConfirming, setIsConfirming] = useState(false);
  if (!token || token === 'unavailable') return null;
  return (
    <Stack gap="3" pt="4" borderTopWidth="1px">
      <Checkbox
        label="My authentication token also works as a directory password"
        hint="That token opens the portal too, so it is safer to give each tool a password of its own, and turn this off."
        checked={token === 'on'}
        onChange={(enabled) => (enabled ? void setTokenInDirectory({ enabled }) : setIsConfirming(true))}
      />
      <FailureNotice failure={failure} />
      {isConfirming && (
        <ConfirmDialog
          title="Stop using your token as a directory password?"
          confirmLabel="Turn Off"
          onConfirm={() => void setTokenInDirectory({ enabled: false })}
          onClose={() => setIsConfirming(false)}
        >
          Wherever you type or have saved your authentication token as an LDAP password, such as in git, in
          scripts or on a service's own sign-in page, it stops working. Use a directory password there
          instead. Signing in to the portal, single sign-on and access tokens work as before.
        </ConfirmDialog>
      )}
    </Stack>
  );
}
