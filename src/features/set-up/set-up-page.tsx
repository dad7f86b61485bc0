import { Link2Off } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { setUpApi } from '#client/set-up.ts';
import { setUpMachine } from '#machines/set-up.ts';
import { identitySchema } from '#model/accounts/person-fields.ts';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { EmailField, NameFields, UsernameField } from '#shared/accounts/identity-fields.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { IssuedTokenView } from '#shared/sign-in/issued-token.tsx';
import { useFlow } from '#shared/use-flow.ts';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { Loading } from '#ui/loading.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { Step } from '#ui/step.tsx';
import { Sheet } from '#ui/surface.tsx';

export function SetUpPage(): ReactElement {
  const secret = secretFromFragment(useLocation().hash);
  const { call } = useCalls();
  const machine = setUpMachine.provide({
    actors: {
      checkLink: fromPromise((): Promise<unknown> => call(setUpApi.endpoints.checkSetUpLink, { secret })),
      createAdmin: fromPromise(async ({ input }) => {
        const { username, ok: token } = await call(setUpApi.endpoints.setUpSite, { ...input, secret });
        return { username, token };
      }),
    },
  });
  const [state, send] = useFlow(machine);
  const { issued, failure } = state.context;

  if (state.matches('checking')) {
    return (
      <Sheet>
        <Loading />
      </Sheet>
    );
  }
  if (state.matches('unusable')) {
    return (
      <FlowEnd icon={Link2Off} tone="gray" title="This link cannot be used">
        {failure?.message}
      </FlowEnd>
    );
  }
  return (
    <Step name={issued ? 'issued' : 'form'}>
      {issued ? (
        <IssuedTokenView {...issued} />
      ) : (
        <SheetPage
          title="Set Up the First Admin"
          description="This account approves the others. The link that brought you here works once."
        >
          <Form
            schema={identitySchema}
            busy={state.hasTag('busy')}
            failure={failure}
            onSubmit={(identity) => send({ type: 'submit', identity })}
          >
            <FieldGrid>
              <NameFields />
            </FieldGrid>
            <UsernameField />
            <EmailField hint="Requests that wait for a decision are announced here." />
            <FormFailure />
            <SubmitButton>Create Admin Account</SubmitButton>
          </Form>
        </SheetPage>
      )}
    </Step>
  );
}
