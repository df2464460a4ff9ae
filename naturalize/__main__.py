import sys

from naturalize.cli.main import main

sys.exit(main())
