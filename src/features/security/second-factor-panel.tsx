import { Badge, Box, Button, type ButtonProps, Flex, Stack, Text } from '@chakra-ui/react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { factorsApi } from '#client/factors.ts';
import type { Security } from '#model/sign-in/factors.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { ConfirmDialog } from '#ui/dialog.tsx';
import { FailureNotice, Notice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';
import { FactorChoices } from './factor-choices.tsx';
import { effectOnSecondFactor } from './removal.ts';
import type { Enrolment } from './use-enrolment.ts';

const FEW_CODES = 2;
const { removeApp, turnOffSecondFactor } = factorsApi.endpoints;

type SecondFactorProps = Enrolment & { security: Security };

function Row({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactElement {
  return (
    <Flex gap="3" pt="4" borderTopWidth="1px" justify="space-between" align="center" wrap="wrap">
      <Box textStyle="sm">
        <Text fontWeight="medium">{title}</Text>
        <Text color="fg.muted">{text}</Text>
      </Box>
      <Flex gap="2">{children}</Flex>
    </Flex>
  );
}

/** A button whose action waits for a confirmation. Its words are those of the confirming button too. */
function AskFirst(
  props: { question: string; effect: string; onConfirm: () => void; children: string } & ButtonProps,
): ReactElement {
  const { question, effect, onConfirm, ...button } = props;
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button size="xs" variant="outline" onClick={() => setIsAsking(true)} {...button} />
      {isAsking && (
        <ConfirmDialog
          title={question}
          confirmLabel={props.children}
          destructive
          onConfirm={onConfirm}
          onClose={() => setIsAsking(false)}
        >
          {effect}
        </ConfirmDialog>
      )}
    </>
  );
}

function WhileOn({ security, state, send }: SecondFactorProps): ReactElement {
  const { app_created, recovery_codes_left: left, is_required } = security;
  const { call } = useCalls();
  const { submit, failure, ...removal } = useSubmit(async (endpoint: typeof removeApp) => {
    await call(endpoint, undefined);
  });
  const disabled = removal.busy || state.hasTag('busy');
  return (
    <>
      <FailureNotice failure={failure} />
      {left <= FEW_CODES && (
        <Notice status="warning">
          Make new recovery codes. Without one, only staff can let you back in if you lose your second factor.
        </Notice>
      )}
      <Row
        title="Authenticator app"
        text={app_created ? `Set up on ${formatDateTime(app_created)}` : 'Not set up'}
      >
        <Button size="xs" variant="outline" disabled={disabled} onClick={() => send({ type: 'setUpApp' })}>
          {app_created ? 'Replace App' : 'Set Up App'}
        </Button>
        {app_created && (
          <AskFirst
            question="Remove your authenticator app?"
            effect={`Its codes no longer work. ${effectOnSecondFactor(security)}`}
            colorPalette="red"
            disabled={disabled}
            onConfirm={() => submit(removeApp)}
          >
            Remove App
          </AskFirst>
        )}
      </Row>
      <Row title="Recovery codes" text={`${left} left`}>
        <AskFirst
          question="Make new recovery codes?"
          effect="Any that you have now stop working."
          disabled={disabled}
          onConfirm={() => send({ type: 'replaceCodes' })}
        >
          Make New Codes
        </AskFirst>
      </Row>
      {!is_required && (
        <Row title="Turn off" text="Your token would sign in by itself again.">
          <AskFirst
            question="Turn off your second factor?"
            effect="Your authenticator app and recovery codes are removed. Your passkeys stay."
            colorPalette="red"
            disabled={disabled}
            onConfirm={() => submit(turnOffSecondFactor)}
          >
            Turn Off
          </AskFirst>
        </Row>
      )}
    </>
  );
}

function WhileOff({ security, ...enrolment }: SecondFactorProps): ReactElement {
  const uses = useSite().has_directory ? 'in scripts or as a directory password' : 'in scripts';
  return (
    <>
      <Text textStyle="sm">
        Turning it on signs out every other browser and service that your token opened. The token then no
        longer works by itself {uses}. Access tokens work as before.
      </Text>
      <Flex gap="3" align="center" wrap="wrap">
        <FactorChoices {...enrolment} hasPasskey={security.passkeys.length > 0} />
      </Flex>
    </>
  );
}

export function SecondFactorPanel(props: SecondFactorProps): ReactElement {
  const { second_factor, is_required } = props.security;
  const isOn = second_factor === 'on';
  return (
    <Panel
      title="Second factor"
      description="A passkey or a code from an app, asked for after your token, so that a stolen token is not enough."
      actions={
        <Badge size="md" rounded="full" colorPalette={isOn ? 'green' : 'gray'}>
          {isOn ? `On${is_required ? ', as this site requires' : ''}` : 'Off'}
        </Badge>
      }
    >
      <Stack gap="4">
        <FailureNotice failure={props.state.context.failure} />
        {isOn ? <WhileOn {...props} /> : <WhileOff {...props} />}
      </Stack>
    </Panel>
  );
}
