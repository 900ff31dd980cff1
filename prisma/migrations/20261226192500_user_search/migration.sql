-- Finds usernames by their start. It must match SEARCH_KEY in src/accounts/user-lists.ts.
CREATE INDEX "User_username_search_idx" ON "User" (lower("usernameKey" COLLATE "C"));
