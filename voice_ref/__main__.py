from voice_ref.cli.main import main

main()
