/** Users and Apps. */
import type { Rights } from "../credentials.ts";
import { each, links, type Site, stamp } from "./json.ts";

const USER_LINKS = "avatar events followers following gists organizations received_events repos starred subscriptions";

/** `ghost` is a deleted account. */
export function userJson(site: Site, login: string): object | null {
  if (login === "ghost") return null;
  const url = `${site.apiUrl}/users/${encodeURIComponent(login)}`;
  return {
    ...links(url, USER_LINKS),
    ...{ login, url, id: site.userId(login), node_id: "U", gravatar_id: "", site_admin: false },
    html_url: `${site.url}/${encodeURIComponent(login)}`,
    type: login.endsWith("[bot]") ? "Bot" : "User",
  };
}

/** `author_association` is misleading on purpose, as it can be on GitHub. */
export function authored(site: Site, { id, author }: { id: number; author: string }): object {
  return { id, node_id: `N${id}`, user: userJson(site, author), author_association: "CONTRIBUTOR" };
}

export function profileJson(site: Site, login: string): object {
  const texts = each("bio blog company email hireable location name", null);
  return {
    ...userJson(site, login),
    ...texts,
    ...each("followers following public_gists public_repos", 0),
    ...each("created_at updated_at", stamp(0)),
  };
}

export function appJson(site: Site, slug: string): object {
  const times = each("created_at updated_at", stamp(0));
  const urls = each("external_url html_url", `${site.url}/apps/${slug}`);
  return {
    ...times,
    ...urls,
    id: 1,
    node_id: "A",
    slug,
    name: slug,
    owner: userJson(site, slug),
    description: null,
    permissions: {},
    events: [],
  };
}

export function installationJson(site: Site, id: number, slug: string, permissions: Rights): object {
  return {
    ...links(`${site.apiUrl}/app/installations/${id}`, "access_tokens html repositories"),
    ...each("created_at updated_at", stamp(0)),
    ...each("single_file_name suspended_at suspended_by", null),
    ...{ id, app_id: 1, app_slug: slug, account: null, target_id: 1, target_type: "Organization" },
    ...{ permissions, events: [], repository_selection: "all" },
  };
}
