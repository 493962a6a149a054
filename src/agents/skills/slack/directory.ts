// The tools that list channels, people and groups.
import { z } from "zod";
import { limitOf, Offset, where } from "../service/paging";
import { listing, Portion } from "../service/reply";
import { type Operation, operation } from "../service/service";
import type { Slack } from "./client";

const Word = z.string().trim().min(1);
const RANGE = { limit: limitOf(100), offset: Offset };
/** Slack gives an empty string for what is not filled in. */
const Filled = z
  .string()
  .nullish()
  .transform((text) => text || undefined);
const User = z
  .object({
    id: z.string(),
    name: Filled,
    deleted: z.boolean().optional(),
    is_bot: z.boolean().optional(),
    profile: z.object({ real_name: Filled, display_name: Filled, email: Filled, title: Filled }).optional(),
  })
  .transform(({ id, name, deleted, is_bot, profile }) => ({
    id,
    name,
    ...profile,
    is_bot: is_bot || undefined,
    deleted: deleted || undefined,
  }));
const OneUser = z.object({ user: User }).transform(({ user }) => user);
const Groups = z.object({ usergroups: z.array(z.object({ id: z.string(), handle: z.string(), name: z.string() })) });

export function directoryTools(slack: Slack): Operation[] {
  const users = where(slack.pages(User, "members", "users.list", slack.team), (user) => !user.deleted);
  return [
    operation(
      "slack_list_channels",
      "The channels that are not archived",
      { includePrivate: z.boolean().optional(), ...RANGE },
      (args) => listing("channels", slack.channels(args.includePrivate), args),
    ),
    operation("slack_get_users", "The people in the workspace", RANGE, (range) => listing("users", users, range)),
    operation(
      "slack_search_users",
      "Find people by a part of their name or email address",
      { query: Word, limit: limitOf(20), offset: Offset },
      ({ query, ...range }) => {
        const found = where(users, ({ name, real_name, display_name, email }) =>
          [name, real_name, display_name, email].some((text) => text?.toLowerCase().includes(query.toLowerCase())),
        );
        return listing("users", found, range);
      },
    ),
    operation("slack_get_user_profile", "A person, by id", { user_id: Word }, ({ user_id }) =>
      slack.read(OneUser, "users.info", { user: user_id }),
    ),
    operation("slack_lookup_user_by_email", "A person, by email address", { email: Word }, (form) =>
      slack.read(OneUser, "users.lookupByEmail", form),
    ),
    operation("slack_list_usergroups", "The user groups", { offset: Offset }, async (range) => {
      const { usergroups } = await slack.read(Groups, "usergroups.list", slack.team);
      return new Portion("usergroups", usergroups, range);
    }),
    operation(
      "slack_get_usergroup_members",
      "The ids of the people in a user group, by its id",
      { usergroup: Word, offset: Offset },
      async ({ usergroup, offset }) => {
        const Members = z.object({ users: z.array(z.string()) });
        const { users } = await slack.read(Members, "usergroups.users.list", { ...slack.team, usergroup });
        return new Portion("users", users, { offset });
      },
    ),
  ];
}
