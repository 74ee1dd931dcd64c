import { groups } from './list';

/** Short and long names of one thing, and British and American spellings. A search for one finds the others. */
export const ALIASES = groups(`
  db database, config configuration, repo repository, auth authentication, authz authorization authorisation
  doc documentation, env environment, dep dependency, prod production, dev development, dir directory folder
  app application, admin administrator, lib library, pkg package, param parameter, arg argument, var variable
  func function, msg message, err error, info information, spec specification, perf performance, stat statistic
  temp tmp temporary, max maximum, min minimum, async asynchronous, cert certificate, regex regexp, util utility
  js javascript, ts typescript, py python, k8s kubernetes, postgres postgresql, mongo mongodb, md markdown
  i18n internationalization, l10n localization, a11y accessibility, infra infrastructure, org organization organisation
  color colour, behavior behaviour, favorite favourite fave, license licence, center centre, gray grey, catalog catalogue
`);
