import { Button } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Navigate, useParams } from 'react-router';
import * as v from 'valibot';
import { servicesApi } from '#client/services.ts';
import { serviceEditSchema, serviceIdField } from '#model/services/service-rules.ts';
import type { AdministeredService } from '#model/services/single-sign-on.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import type { LevelDraft } from './levels-field.tsx';
import { LossesDialog } from './losses-dialog.tsx';
import { ServiceFields } from './service-fields.tsx';
import { CATALOGUE, servicePath } from './service-wording.tsx';
import { describeSaved, useServiceEdit } from './use-service-edit.ts';

const schema = v.object({ id: serviceIdField, ...serviceEditSchema.entries });

function draftOf(service: AdministeredService | undefined): Record<string, unknown> {
  if (!service) return { icon: 'app', subscription: 'open', levels: [], expected_version: 0 };
  const { id, label, description, icon, url, subscription, version } = service;
  const levels = service.levels.map((level): LevelDraft => ({ ...level, isSaved: true }));
  return { id, label, description, icon, url, subscription, levels, expected_version: version };
}

function wordingFor(service: AdministeredService | undefined): { title: string; submit: string } {
  if (!service) return { title: 'Add Service', submit: 'Add Service' };
  return service.is_offered
    ? { title: `Edit Service: ${service.id}`, submit: 'Save Changes' }
    : { title: `Bring Back Service: ${service.id}`, submit: 'Bring Back' };
}

function ServiceForm({ service }: { service?: AdministeredService }): ReactElement {
  const { state, send } = useServiceEdit(service);
  const { before, change, losses, failure } = state.context;
  const busy = state.hasTag('busy');
  const { title, submit } = wordingFor(before);
  const back = before ? { to: servicePath(before.id), label: before.label } : CATALOGUE;
  return (
    <Page narrow title={title} back={back}>
      {before?.is_offered === false && (
        <Notice status="info">
          It comes back with no subscribers and no single sign-on, and no group offers it yet.
        </Notice>
      )}
      {state.matches('saved') && change ? (
        <Notice status="success">{describeSaved(change)}</Notice>
      ) : (
        <Form
          schema={schema}
          initialValues={draftOf(before)}
          busy={busy}
          failure={failure}
          onSubmit={({ id, ...edit }) => send({ type: 'submit', change: { id, retire: false, edit } })}
        >
          <ServiceFields existing={before} />
          <FormActions submit={submit} cancelTo={back.to}>
            {before?.is_offered && (
              <Button
                variant="outline"
                colorPalette="red"
                disabled={busy}
                onClick={() => send({ type: 'submit', change: { id: before.id, retire: true } })}
              >
                Retire Service
              </Button>
            )}
          </FormActions>
        </Form>
      )}
      {before && change && losses && (
        <LossesDialog
          before={before}
          change={change}
          losses={losses}
          onConfirm={() => send({ type: 'confirm' })}
          onClose={() => send({ type: 'cancel' })}
        />
      )}
    </Page>
  );
}

export function AddServicePage(): ReactElement {
  return <ServiceForm />;
}

export function EditServicePage(): ReactElement {
  const { serviceId: id = '' } = useParams();
  const query = servicesApi.useGetServiceQuery({ id });
  return (
    <Loaded query={query} fresh page={{ subject: 'service', back: CATALOGUE }}>
      {(service) =>
        service.is_left_out ? (
          <Navigate to={servicePath(id)} replace />
        ) : (
          <ServiceForm key={service.id} service={service} />
        )
      }
    </Loaded>
  );
}
