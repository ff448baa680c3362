from pca_tutor.cli.main import main

main()
