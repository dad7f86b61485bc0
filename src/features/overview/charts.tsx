import { format, formatDistanceStrict, parseISO } from 'date-fns';
import type { ReactElement } from 'react';
import { overviewApi } from '#client/overview.ts';
import { accountListPath } from '#model/accounts/account-list.ts';
import { ACCOUNT_STATUSES, type AccountStatus } from '#model/accounts/account.ts';
import { figure } from '#model/counted.ts';
import { type AccountCount, type DecisionWeek, type RequestWeek, WEEKS_CHARTED } from '#model/overview.ts';
import { AUTHENTICATION_TYPES, type AuthenticationType } from '#model/sign-in/authentication.ts';
import { METHOD_NAMES } from '#shared/accounts/method-names.ts';
import { useSite } from '#shared/site/site.ts';
import { TextLink } from '#ui/links.tsx';
import { Bars, type Series } from './bars.tsx';
import { ChartPanel } from './chart-panel.tsx';

const weekLabel = (monday: string): string => format(parseISO(monday), 'MMM d');

const REQUEST_SERIES: Series[] = [
  { name: 'Filed', color: 'brand.focusRing' },
  { name: 'Approved', color: 'green.solid' },
  { name: 'Denied', color: 'red.solid' },
];

function RequestsChart(): ReactElement {
  return (
    <ChartPanel<RequestWeek>
      title="Requests"
      description={`The last ${WEEKS_CHARTED} weeks.`}
      query={overviewApi.useCountRequestsByWeekQuery()}
      chart={(weeks) => (
        <Bars
          summary="Bar chart of the requests filed, approved and denied each week"
          series={REQUEST_SERIES}
          data={weeks.map(({ week, filed, approved, denied }) => ({
            label: weekLabel(week),
            Filed: filed,
            Approved: approved,
            Denied: denied,
          }))}
        />
      )}
      figures={(weeks) => ({
        headings: ['Week of', ...REQUEST_SERIES.map(({ name }) => name)],
        rows: weeks.map(({ week, filed, approved, denied }) => [
          weekLabel(week),
          ...[filed, approved, denied].map(figure),
        ]),
      })}
    />
  );
}

const hoursOf = ({ median_seconds }: DecisionWeek): number | null =>
  median_seconds === null ? null : Math.round(median_seconds / 36) / 100;

function DecisionTimeChart(): ReactElement {
  return (
    <ChartPanel<DecisionWeek>
      title="Time to Decision"
      description="The median wait, by week decided."
      query={overviewApi.useGetDecisionTimesQuery()}
      chart={(weeks) => (
        <Bars
          summary="Bar chart of the median hours to a decision each week"
          series={[{ name: 'Hours', color: 'brand.focusRing' }]}
          data={weeks.map((week) => ({ label: weekLabel(week.week), Hours: hoursOf(week) }))}
          hasFractions
        />
      )}
      figures={(weeks) => ({
        headings: ['Week of', 'Decisions', 'Median wait'],
        rows: weeks.map(({ week, decisions, median_seconds }) => [
          weekLabel(week),
          figure(decisions),
          median_seconds === null
            ? '–'
            : formatDistanceStrict(0, median_seconds * 1000, {
                unit: median_seconds < 3600 ? undefined : 'hour',
              }),
        ]),
      })}
    />
  );
}

const STATUS_SERIES: Record<AccountStatus, Series> = {
  active: { name: 'Active', color: 'green.solid' },
  locked: { name: 'Locked', color: 'orange.solid' },
  closed: { name: 'Closed', color: 'gray.500' },
};

function AccountsChart(): ReactElement {
  const supported = useSite().supportedAuthentications;
  /** A method that the site has dropped is shown for as long as accounts have it. */
  const byMethod = (counts: AccountCount[]): [AuthenticationType, AccountCount[]][] =>
    AUTHENTICATION_TYPES.map((method): [AuthenticationType, AccountCount[]] => [
      method,
      counts.filter((count) => count.method === method),
    ]).filter(([method, own]) => supported[method] || own.some(({ total }) => total > 0));
  return (
    <ChartPanel<AccountCount>
      title="Accounts"
      description="People, by method and status."
      query={overviewApi.useCountAccountsQuery()}
      chart={(counts) => (
        <Bars
          summary="Bar chart of the active, locked and closed accounts of each method"
          series={Object.values(STATUS_SERIES)}
          data={byMethod(counts).map(([method, own]) => ({
            ...Object.fromEntries(own.map(({ status, total }) => [STATUS_SERIES[status].name, total])),
            label: METHOD_NAMES[method],
          }))}
        />
      )}
      figures={(counts) => ({
        headings: ['Method', ...ACCOUNT_STATUSES.map((status) => STATUS_SERIES[status].name)],
        rows: byMethod(counts).map(([method, own]) => [
          METHOD_NAMES[method],
          ...own.map(({ status, total }) => (
            <TextLink
              key={status}
              to={accountListPath({ kind: 'person', status, method })}
              standalone
              minW="6"
              justifyContent="end"
            >
              {figure(total)}
            </TextLink>
          )),
        ]),
      })}
    />
  );
}

export function Charts(): ReactElement {
  return (
    <>
      <RequestsChart />
      <DecisionTimeChart />
      <AccountsChart />
    </>
  );
}
