import * as v from 'valibot';
import {
  AUTHENTICATION_TYPES,
  challengeEntries,
  defaultAuthentication,
  PLATFORMS,
} from './authentication.ts';
import { type Configuration, isStateOptional } from './configuration.ts';
import { emailField, emailKey, identitySchema, isEmail, nameField, phoneField } from './person-fields.ts';
import {
  atMost,
  optionalLine,
  requiredLine,
  requiredParagraph,
  singleLine,
  TOO_SHORT,
} from './text-rules.ts';
import { acrossFields } from './validate.ts';

const INVALID_EMAIL = 'Email address is invalid';

function applicationFields(site: Configuration) {
  const limits = site.address_limits;
  const supported = site.supportedAuthentications;
  return v.object({
    ...identitySchema.entries,
    phone: phoneField('Please enter a phone number'),
    address: v.object({
      street: requiredLine('Please enter a street address', limits.street),
      city: requiredLine('Please enter a City/Town/Locality', limits.city),
      state: isStateOptional(site)
        ? optionalLine(limits.state)
        : requiredLine('Please enter a State/Province/Territory', limits.state),
      zip: requiredLine('Please enter a Postal/Post Code', limits.zip),
      country: requiredLine('Please enter a country', limits.country),
    }),
    company: requiredLine('Please enter a company or government symbol'),
    project: requiredLine('Please enter a project'),
    reason: v.pipe(requiredParagraph('Please enter a reason'), v.minLength(2, TOO_SHORT)),
    supervisor: v.object({
      first_name: nameField("Please enter supervisor's first name"),
      last_name: nameField("Please enter supervisor's last name"),
      email: emailField("Please enter supervisor's email", INVALID_EMAIL),
      phone: phoneField("Please enter supervisor's phone"),
    }),
    authenticationType: v.optional(
      v.pipe(
        v.string(),
        v.toLowerCase(),
        v.picklist(
          AUTHENTICATION_TYPES.filter((type) => supported[type]),
          'This site does not support that authentication method',
        ),
      ),
      supported.token ? 'token' : defaultAuthentication(supported),
    ),
    sponsorEmail: v.optional(singleLine, ''),
    bindingId: v.optional(v.pipe(singleLine, atMost(255)), ''),
    platform: v.optional(v.picklist(PLATFORMS, 'Please choose windows or mac'), 'windows'),
    /** The form always sends it. A program has no typing slip to catch, and may leave it out. */
    emailConfirm: v.optional(singleLine),
    ...challengeEntries,
  });
}

/** A program may write the sponsor's note into the reason itself. */
function namesSponsor(reason: string): boolean {
  return (
    /sponsor/i.test(reason) && reason.split(/[\s<>():,;]/).some((word) => isEmail(word.replace(/\.$/, '')))
  );
}

/** Where certificates are the rule, a token is an exception that someone must vouch for. */
export function needsSponsor(site: Configuration, authenticationType: string): boolean {
  return authenticationType === 'token' && site.supportedAuthentications.certificate;
}

function sponsorProblem({ sponsorEmail, reason }: AccountApplication): string | false {
  if (sponsorEmail === '') return !namesSponsor(reason) && 'Please enter an email address';
  return !isEmail(sponsorEmail) && INVALID_EMAIL;
}

export function accountApplicationSchema(site: Configuration) {
  return v.pipe(
    applicationFields(site),
    acrossFields((application) => {
      const { email, emailConfirm = email, authenticationType, bindingId } = application;
      return {
        emailConfirm: emailKey(emailConfirm) !== emailKey(email) && 'Email does not match',
        sponsorEmail: needsSponsor(site, authenticationType) && sponsorProblem(application),
        bindingId:
          authenticationType === 'securid' &&
          !/[a-z\d]/i.test(bindingId) &&
          'The binding ID must contain letters or digits',
      };
    }),
  );
}

export type AccountApplication = v.InferOutput<ReturnType<typeof applicationFields>>;

export function reasonWithSponsor(site: Configuration, application: AccountApplication): string {
  const { reason, sponsorEmail, authenticationType } = application;
  const sponsored = needsSponsor(site, authenticationType) && sponsorEmail !== '';
  return sponsored ? `${reason}\n\nGovernment sponsor: ${sponsorEmail}` : reason;
}
