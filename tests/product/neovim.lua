-- What a user does in a.js, with the recipe loaded. Prints what was shown, as JSON.
local seen = {}

local function wait(what, is_so)
  assert(vim.wait(120000, is_so, 20), "waited in vain for " .. what)
end

local function await_findings(count)
  wait(count .. " findings", function()
    return #vim.diagnostic.get(0) == count
  end)
end

local function act(title)
  local found, before = vim.diagnostic.get(0)[1], #vim.diagnostic.get(0)
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
  await_findings(before - 1)
end

vim.cmd.edit("a.js")
await_findings(4)
local first = vim.diagnostic.get(0)[1]
seen.underlined = vim.api.nvim_buf_get_text(0, first.lnum, first.col, first.lnum, first.end_col, {})
vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
vim.lsp.buf.hover()
wait("the hover", function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(hover, 0, -1, false), "\n")
for _, title in ipairs({ "Rename it", "Silence", "Allow the name", "Allow the name" }) do
  act(title)
end
seen.text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
io.stdout:write(vim.json.encode(seen))
