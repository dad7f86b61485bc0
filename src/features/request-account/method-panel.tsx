import { Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useForm } from 'react-final-form';
import type { SnapshotFrom } from 'xstate';
import type { requestAccountMachine } from '#machines/request-account.ts';
import { needsSponsor } from '#model/account-application.ts';
import { AUTHENTICATION_LABELS, type AuthenticationType } from '#model/authentication.ts';
import { SecurIdClientFields } from '#shared/securid-client-fields.tsx';
import { TextField, VERBATIM } from '#ui/fields.tsx';
import { Notice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { RadioChoices } from '#ui/radio-choices.tsx';

interface MethodPanelProps {
  state: SnapshotFrom<typeof requestAccountMachine>;
  onChoose: (method: AuthenticationType) => void;
}

export function MethodPanel({ state, onChoose }: MethodPanelProps): ReactElement {
  const { site, method } = state.context;
  const form = useForm();
  const choices = (['certificate', 'securid', 'token'] as const)
    .filter((value) => site.supportedAuthentications[value])
    .map((value) => ({
      value,
      label: needsSponsor(site, value)
        ? 'Exception: a token instead of a certificate'
        : AUTHENTICATION_LABELS[value],
    }));
  const choose = (chosen: AuthenticationType): void => {
    onChoose(chosen);
    // The field rules depend on the method.
    form.change('authenticationType', chosen);
  };

  return (
    <Panel title="Authentication">
      <Stack gap="4">
        <RadioChoices
          label="How you will sign in"
          choices={choices}
          value={method}
          onChange={choose}
          disabled={state.hasTag('busy')}
        />
        {state.matches({ form: { method: 'certificate' } }) && (
          <Notice status="warning">
            Insert your smart card before you submit. Its certificate is bound to your account.
          </Notice>
        )}
        {state.matches({ form: { method: 'exception' } }) && (
          <TextField
            name="sponsorEmail"
            label="Government Sponsor Email"
            type="email"
            autoComplete="off"
            hint="A sponsor must vouch for an account without a certificate. The address is added to your reason."
            {...VERBATIM}
          />
        )}
        {state.matches({ form: { method: 'securid' } }) && <SecurIdClientFields />}
        {state.matches({ form: { method: 'token' } }) && (
          <Text textStyle="sm" color="fg.muted">
            Once you are approved, we mail you a link that generates your token.
          </Text>
        )}
      </Stack>
    </Panel>
  );
}
