-- For Neovim 0.11 or later. Copy it into init.lua.
vim.lsp.config("naturalize", {
  cmd = { "naturalize", "server" },
  filetypes = {
    "java", "javascript", "javascriptreact", "typescript", "typescriptreact", "vue", "svelte",
    "yaml", -- for unsaved changes to .naturalize.yaml; other YAML files are passed by
  },
  root_markers = { ".git", ".naturalize.yaml" },
  -- A name that is allowed, or a word that is added, counts once the config is saved.
  init_options = { saveCommand = "naturalize.save" },
  commands = {
    ["naturalize.save"] = function(command)
      vim.api.nvim_buf_call(vim.uri_to_bufnr(command.arguments[1]), function()
        vim.cmd("silent update")
      end)
    end,
  },
})
vim.lsp.enable("naturalize")
