from proactive_cli.main import main

main()
