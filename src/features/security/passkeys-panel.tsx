import { Button, Text } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { factorsApi } from '#client/factors.ts';
import type { Security } from '#model/sign-in/factors.ts';
import { type Passkey, passkeyNameSchema } from '#model/sign-in/passkeys.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { PasskeyButton } from '#shared/proof/passkey-button.tsx';
import { PASSKEY_COLUMNS } from '#shared/proof/passkey-columns.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';
import { effectOnSecondFactor } from './removal.ts';

const { removePasskey, renamePasskey } = factorsApi.endpoints;

function RenameDialog({ passkey, onClose }: { passkey: Passkey; onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const { submit, ...submission } = useSubmit(async ({ name }: { name: string }) => {
    await call(renamePasskey, { id: passkey.id, name });
    onClose();
  });
  return (
    <FormDialog
      title={`Rename the passkey ${passkey.name}`}
      submitLabel="Save Name"
      schema={passkeyNameSchema}
      initialValues={passkey}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <TextField name="name" label="Name" autoComplete="off" />
    </FormDialog>
  );
}

export function PasskeysPanel({ security, onAdd }: { security: Security; onAdd: () => void }): ReactElement {
  const { call } = useCalls();
  const hasHostName = useSite().passkey_origin !== '';
  const [renaming, setRenaming] = useState<Passkey>();
  const rename: Column<Passkey> = {
    heading: 'Rename',
    isAction: true,
    cell: (passkey) => (
      <Button
        size="xs"
        variant="outline"
        aria-label={`Rename the passkey ${passkey.name}`}
        onClick={() => setRenaming(passkey)}
      >
        Rename
      </Button>
    ),
  };
  return (
    <RevocationPanel
      title="Passkeys"
      description="Sign in with your fingerprint, your face or a security key, with nothing to type."
      actions={
        <PasskeyButton size="sm" onClick={onAdd}>
          Add a Passkey
        </PasskeyButton>
      }
      query={{
        data: { rows: security.passkeys, may_revoke: true },
        isFetching: false,
        refetch: () => undefined,
      }}
      columns={[...PASSKEY_COLUMNS, rename]}
      wording={{
        verb: 'Remove',
        one: ({ name }) => `the passkey ${name}`,
        none: 'You have no passkey yet.',
        effect: `It can no longer sign in, and any other browser that signed in with a passkey is signed out. ${effectOnSecondFactor(security)}`,
      }}
      revoke={(id) => call(removePasskey, { id })}
    >
      {!hasHostName && (
        <Text textStyle="sm" color="fg.muted">
          This site cannot offer passkeys, as they need an address with a host name.
        </Text>
      )}
      {renaming && <RenameDialog passkey={renaming} onClose={() => setRenaming(undefined)} />}
    </RevocationPanel>
  );
}
